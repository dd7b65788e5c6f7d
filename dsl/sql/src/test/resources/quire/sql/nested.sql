-- The tables, and after the empty line a query on each line.
create table t (k int, xs int[], tags varchar[], s struct(a int, "b c" struct(d double, e varchar[])), items struct(id int, price decimal(7,2))[], m map(varchar, int), j varchar)
insert into t values (1, [3,1,null,3], ['x','y z'], {a: 1, 'b c': {d: 1.5, e: ['p']}}, [{id: 1, price: 2.5}, {id: 2, price: null}], map {'a': 1, 'b': 2}, '{"a": {"b": [1, "two", null]}, "n": 3}'), (2, [], null, null, [], null, '[10, 20]'), (3, null, ['', null, 'it''s'], {a: null, 'b c': null}, [null], map {'c': null}, null)
insert into t (k, xs, s) select 4, [k, 1], {a: 1, 'b c': {d: 0, e: []}} from t where k = 3
create table u as select k % 2 as g, k, 'v' || k as v from range(6) r(k)

select k, xs, tags, s, items from t
select [1, 2.5], [], [null], [[1], [], null], [[], ['a']], array[k, 7], {'x': k, y: [k]}, [{a: null}, {a: 'x'}], list_value(), struct_pack(p := k, k) from t
select xs[1], xs[-1], xs[0], xs[9], xs[k], xs[2:], xs[:2], xs[2:-2], xs[-k:k], xs[null:1], tags[2][1:2], 'hello'[k], 'hello'[2:-k] from t
select s.a, t.s.a, s."b c".d, t.s."b c".e[1], (s).A, s['a'], items[1].price, struct_extract(s, 'a'), struct_insert({z: k}, y := 2) from t
select s.*, k from t
select s.* exclude (a) from t
select u from u
select s.a, count(*) from t group by s.a having s.a is null or count(*) > 1
select xs, count(*) from t group by all
select k from t order by xs desc, k -- in order
select k from t order by s, k -- in order
select a.k, b.k from t a join t b on a.xs[-2:] = b.xs[2:]
select distinct s.a, xs[1:1] from t
select xs = [3, 1], xs < [3, 2], xs is null, xs is distinct from [], s = {a: 1, 'b c': {d: 0, e: []}}, xs in ([], [3, 1]), tags = [] from t
select coalesce(xs, [0]), case when k > 2 then tags else [] end, min(xs) over (), max(items) over (order by k), lag(s) over (order by k) from t
select xs from t union select [1.5] union all select null
select len(xs), array_length(tags), list_contains(xs, 3), contains(tags, 'x'), list_contains(xs, null), list_position(xs, 1), list_position(xs, null), list_contains(xs, 1.5) from t
select 3 in xs, k in [1, 2], k not in [1, 2], 1 = any(xs), 2 = any(xs), 0 < all(xs), 3 > all(xs) from t
select list_sort(xs), list_sort(xs, 'desc', 'nulls first'), list_reverse_sort(tags), list_reverse(xs), list_sort(list_distinct(xs)), list_unique(xs) from t
select list_sum(xs), list_avg(xs), list_min(tags), list_max(xs), list_count(xs), list_first(xs), list_last(xs), list_any_value(tags), list_median(xs), list_aggregate(xs, 'string_agg', '-'), list_aggr(xs, 'max'), array_to_string(tags, '/') from t
select xs || [9], list_concat(xs, [9], null), list_append(xs, k), list_prepend('w', tags), list_append([], 'a'), array_pop_back(xs), array_pop_front(xs), flatten([xs, [k]]) from t
select list_has_any(xs, [1, 8]), list_has_all(xs, [1, null]), list_sort(list_intersect(xs, [1, 3, 5])) from t where xs is not null
select range(k), range(k, 0, -2), generate_series(1, k), string_split('a,b,,c', ','), string_split(tags[2], ''), string_split('a', null), regexp_split_to_array('a  b c', ' +') from t
select list_transform(xs, lambda x: x * k), list_filter(xs, lambda x, i: x > 1 and i > 1), list_transform(items, lambda t: t.price + 1), list_transform(xs, lambda x: list_transform(xs, lambda y: x - y)) from t
select [x + 1 for x in xs], [x for x in xs if x > k], [upper(x) || i for x, i in tags], list_transform(xs, lambda x: case when x <> 1 then 6 // (x - 1) end) from t
select m['a'], m['z'], map_keys(m), map_values(m), map_entries(m), cardinality(m), map_contains(m, 'c'), map([k], ['v'])[1] from t
select j ->> 'n', j -> 'a' -> 'b' ->> 1, j ->> '$.a.b[0]', j ->> '/a/b/2', j ->> -1, (j -> 'a')::varchar, (j ->> 'n')::int + 1, json_extract_string(j, '$[0]'), to_json(s)::varchar, to_json(k)::varchar, s::json ->> 'a' from t
select xs::varchar, tags::varchar, s::varchar, items::varchar, xs::double[], cast(items as struct(price double, id bigint)[]), tags::varchar::varchar[], try_cast(tags as int[]), typeof(items), typeof(s) from t
select '[1, 2]'::int[], '["a", null]'::varchar[], '{a: 1, ''b'': [x]}'::struct(a int, b varchar[]), try_cast('[x]' as date), ['2020-01-31']::date[]::varchar, [1.5]::int[]
select k, unnest(xs) from t -- in order
select k, unnest(xs) + 1 as x, unnest(tags), generate_subscripts(xs, 1) from t order by x, k, 4 -- in order
select unnest([[1, 2], [], [3]], recursive := true)
select list_transform(xs, lambda x, i: x * xs[-i]), {'n': k}.n, [[k]][1][1] from t
select k, unnest(items, recursive := true) from t
select unnest(s), unnest(s, recursive := true) from t
select * from unnest([5, 6]) with ordinality
select k, x from t, unnest(xs) u(x) where x > 1
select k, item.id, item.price from t cross join unnest(t.items) as item
select k, x, i from t left join unnest(xs) with ordinality u(x, i) on true
select k, x from t left join unnest(xs) u(x) on x > 1
select t.k, u.k, x from t, u, unnest(t.xs) z(x) where x = u.k
select k, x, tag from t, unnest(xs) a(x), lateral unnest(tags) b(tag)
select k, (select max(x) from unnest(xs) u(x)), exists (select 1 from (select unnest(xs) as x) where x = k) from t
select k from u where k in (select unnest(xs) from t)
select tag, count(*) from (select unnest(tags) as tag from t) group by tag
select g, list(k order by k desc), array_agg(v order by v) filter (where k > 4), list_sort(list(distinct k // 3)), list({k: k, v: v} order by k)[1].v from u group by g
select list(k), len(list(s.a)) from t where k > 9
select list_sort(list(distinct s.a)), unnest(list(k order by k)) from t
select k, list(v) over (partition by g order by k), list(k) over (order by k rows between 2 preceding and 1 preceding) from u
select k, array(select v from u where u.k < t.k - 1 order by v) from t

-- The tables, and after the empty line a query on each line.
create table t (k int, g varchar, x int, d double, m decimal(7,2), day date)
insert into t values (1,'a',10,1.5,1.25,'2020-01-31'),(2,'a',null,2.5,null,'2020-02-29'),(3,'b',30,null,3.50,null),(4,null,30,-0.5,-4.75,'2021-12-25'),(5,'b',5,4,0,'2020-02-01'),(6,'B_%',7,8,9.99,'2020-02-03')
create table u (k int, y int, s varchar)
insert into u values (1,10,'p'),(1,20,'q'),(3,null,'r'),(null,5,'s'),(7,30,null)

from t
from t select k, x + 1 as y where y > 8
with a as (from u) from a select k union all from t select k
select * exclude (g) replace (x + 1 as x) from t
select * exclude g, u.* exclude (k) from t join u using (k)
select * from t full join u using (k)
select k, t.k, u.k from t right join u using (k)
select * from t natural left join u
select * from t left join u on t.k < u.k and u.y > 5 and t.x > 6
select * from t full join u on t.k = u.k and t.x < u.y
select * from t semi join u on t.k = u.k
select * from t anti join u using (k)
select t.k, u.k from t asof join (select * from u where s <> 'q' and k is not null) u on t.k >= u.k
select t.k, u.k from t asof left join (select distinct k from u where k > 0) u on t.k < u.k
select a.k, b.k from t a asof left join t b on a.g = b.g and a.day > b.day
select t.k, z.* from t, lateral (select y + t.k as w from u where u.k <= t.k order by y limit 1) z
select t.k, z.* from t left join lateral (select count(*) c, max(y) from u where u.k = t.k) z on true
select * from t left join u on t.k = u.k and u.y in (select x from t)
select * from (t join u on t.k = u.k) join (select 1 as one) o on one = t.k
select k, (select count(*) from u where u.k = t.k), (select max(y) from u where u.k < t.k), (select t.x + 1) from t
select k, (select s from u where u.k = t.k order by y desc limit 1) c from t
select k, (select coalesce(sum(y), 0) + count(*) from u where u.k = t.k having count(*) < 2) from t
select k, x in (select y from u), x not in (select y from u where y > 0), x in (select y from u where u.k = t.k), x > all (select y from u where y < 20), x <> any (select y from u), x = all (select y from u where false) from t
select k from t where x not in (select y from u)
select k from t where x not in (select y from u where false)
select k from t where x not in (select y from u where u.k = t.k)
select k from t where (k, x) in (select k, y from u) or (k, x) in ((3, 30), (4, 1))
select k from t where (k, x) not in (select k, y from u)
select k from t where exists (select 1 from u where u.k = t.k and exists (select 1 from t t2 where t2.x = u.y and t2.k >= t.k))
select k from t where not exists (select * from u where y > x) or k = 1
select k, (select sum(v) from (select y v from u where u.k = t.k union all select t.x) q) from t
select k, (select count(*) from (select y from u where u.k >= t.k except select t.x) q) from t
select k, (select max(r) from (select rank() over (order by y) r from u where u.k <= t.k) q) from t
select g, count(*), (select count(*) from u where s > g) from t group by g having count(*) > (select 0) and exists (select 1 from u where s > g)
select g, sum((select count(*) from u where u.k = t.k)) from t group by 1
select x + 1, count(*) from t group by x + 1 having x + 1 > 6 order by x + 1 -- in order
select g, k % 2 as odd, sum(x) as x from t group by all having x > 5 order by all desc -- in order
select g, k, sum(x), avg(m), count(*), grouping(g, k), min(d) from t group by rollup(g, k)
select g, x, count(distinct k), avg(d), grouping(x) from t group by cube(g, x)
select g, x, count(*) from t group by grouping sets ((g, x), g, ())
select g, x, k, count(*) from t group by k, grouping sets ((g), (x), ())
select count(*), sum(x) from t where false group by rollup(g)
select count(*) from t group by ()
select sum(distinct x), avg(distinct x), count(distinct x), count(*) filter (where x > 8), sum(x) filter (g = 'a'), string_agg(g, '-' order by k desc), string_agg(distinct g, ',' order by g), first(x order by k desc), last(x order by k), first(x order by d) from t
select g, arg_max(k, d), min_by(k, x), median(x), quantile_disc(x, 0.5), quantile_cont(d, 0.25), mad(x), var_pop(x), stddev(x), stddev_pop(d), covar_pop(x, d), covar_samp(k, x), corr(k, x), regr_slope(x, k), product(x), bool_and(x > 6), count_if(x > 6), any_value(x), mode(g) from t group by g
select percentile_cont(0.3) within group (order by x), percentile_disc(0.3) within group (order by x), mode() within group (order by x) from t
select distinct g from t order by g nulls first -- in order
select distinct on (g) g, k from t order by g, k desc -- in order
select k from t order by x desc, k limit 3 offset 1 -- in order
select k from t order by k offset 4 rows fetch first 1 row only
select k, row_number() over (order by k desc), rank() over (order by x), dense_rank() over (partition by g order by x desc nulls first), percent_rank() over (order by x), cume_dist() over (order by g), ntile(4) over (order by k) from t
select k, lag(x) over w, lead(g, 2, 'z') over w, lag(x ignore nulls) over w, first_value(x) over w, last_value(x) over w, nth_value(x, 2) over w, min(g) over w from t window w as (order by k)
select k, sum(x) over (order by k rows between 1 preceding and 1 following), count(*) over (order by x range between 3 preceding and current row), avg(m) over (partition by g), max(d) over (order by day range interval 3 day preceding), sum(k) over (order by x desc groups between 1 following and unbounded following), count(x) filter (where k > 2) over (order by k rows between 3 preceding and 2 preceding), sum(k) over (order by d desc range between 1.5 preceding and 2 following) from t
select k, count(distinct x) over (partition by g), median(x) over (), first_value(x ignore nulls) over (order by k rows between current row and unbounded following) from t
select g, sum(sum(x)) over (order by g), rank() over (order by count(*)) from t group by g
select k from t qualify row_number() over (partition by g order by k desc) = 1
select k, sum(x) over (w rows 1 preceding) from t window w as (order by k)
select x from t intersect all select y from u union all select 30
select x from t except all select y from u
select k from t union select k from u intersect select 7 except select 2 order by 1 desc limit 3 -- in order
select k, g from t union all by name select s as g, y from u
select null a, 1 b union all select 'x', 2.5
values (1, 'a'), (2.5, null)
select * from (values (1), ((select 2))) v(a)
with recursive r(n) as (select 1 union all select n + 1 from r where n < 5) select * from r
with recursive r(n) as (select 1 union select (n + 1) % 4 from r), s as (select 2 * n m from r) select * from s, r where m = n
pivot t on g using sum(x) group by k
pivot (select g, x, k from t) on g in ('a', 'b') using sum(x) s, count(*) c
select * from (select g, x, k from t) pivot (sum(x) for g in ('a', 'b' as bee))
select * from (select k, x, m from t) unpivot (v for n in (x, m))
select - - k, - + - k, 1 - - k, k // 2, -k % 3, k / 2, k ** 2, 2 * k ^ 2, k == 1, m * m, m % 2, k & 3, k << 2, ~k, 1_000, 1e2, .5, -2147483648, 99999999999999999999 from t
select g like 'a%', g ilike 'b_', g like 'B!_!%' escape '!', g not like '%\%', g like g, g similar to 'a|b', g ~ 'a', g || k, 'it''s', e'a\tb', $$a'b$$, 'a\', '', '''' from t
select k "a.b", k as "x""y", from t order by "a.b"
select cast(d as int), cast(m as int), m::decimal(5,1), d::varchar, cast(k as bool), try_cast(g as int), cast('1.5' as double), day::timestamp, day::varchar, cast(k as real) / 3, cast(x as decimal), '1'::tinyint from t
select day + 1, day - date '2020-01-01', day + interval 1 month, day - interval '1 year 2 days', day + interval (k) day, day + k * interval '2' hour, day + interval 3 weeks, day + '1 day'::interval, day + to_days(k), day < date '2020-03-01' - interval '1' day, day between '2020-02-01' and '2020-03-01' from t
select year(day), extract(month from day), extract('dow' from day), date_part('quarter', day), date_trunc('week', day), date_trunc('quarter', day), date_diff('month', day, date '2022-01-01'), date_diff('week', day, date '2022-01-01'), date_sub('year', day, date '2022-01-01'), last_day(day), dayname(day), epoch(day), epoch_ms(day), strftime(day, '%Y-%m-%dT%H h %-d %b'), time_bucket(interval 2 month, day), time_bucket(interval 5 day, day), make_date(2020, k, 2), strptime('2020/03/04', '%Y/%m/%d'), hour(day) from t
select substring(g, 1, 1), substring('hello' from k for 2), substr('hello', -k), position('l' in 'hello'), trim('  a '), trim(both 'x' from 'xax'), trim(leading from ' a '), ltrim('xxa', 'x'), upper(g), length(g), left('hello', k - 3), right('hello', k), lpad(g, 3, 'xy'), replace(g, 'a', 'bb'), split_part('a,b,c', ',', k), concat(g, k, null), concat_ws('-', g, x, null), repeat(g, 2), reverse(g), starts_with('ab', g), contains(g, 'a'), md5(g), ascii(g), chr(64 + k), translate('abc', 'ab', g) from t
select regexp_matches(g, 'b', 'i'), regexp_extract('ab12', '([a-z]+)(\d)', 2), regexp_extract(g, 'z'), regexp_replace('aaa', 'a', '$'), regexp_replace('aba', '(a)', '<\1>', 'g'), regexp_full_match(g, '[[:alpha:]]') from t
select abs(m), round(d), round(m, 1), floor(m), ceil(d), sign(m), sqrt(k), ln(k), log(k), log2(k), log(2, k), pow(k, 2), greatest(k, x, 8), least(x, null), nullif(x, 30), ifnull(x, 0), if(x > 8, 'y', 'n'), coalesce(null, x, m), trunc(m), pi(), mod(k, 2) from t
select case g when 'a' then 1 when 'b' then 2.5 end, case when x > 8 then g else 'z' end, x is distinct from 30, x is not null, (x > 8) is not true, x between 6 and 10, x in (10, null), x not in (10, 5), d in (4, 1.5), g in ('a', g), not not x > 8, x isnull, x notnull from t
select 1 + 2 || 'a', 'a' || 1 + 2, 1 | 2 & 4, 2 + 3 << 1
select sum(all - k), count(all k), min(distinct - - 2), count(*) * - - 1 from t
select * from range(3) r(i), generate_series(1, 2)
select t.k from t order by t.x + 1, 1 limit all -- in order
table u
select count(*) from t a, t b, u where a.k::bigint + 1 = b.k and u.k = a.k
select k, random() < 2 from t
select first(x order by k), sum(x) filter (where k > 1) over () from t group by k, x
select k from t where k in (select k from u union select 2) and x > any (select y from u)
select max(k) over (partition by (g), (x)), max(k) over (partition by (g, x)) from t
select timestamp '2020-01-01 10:00:00.12'::varchar, time '10:00' + interval 30 minute, (timestamptz '2020-01-01 10:00+02' at time zone 'Europe/Paris'), 1e20::varchar, current_date > date '2020-01-01', now() is null
select median(x), quantile_cont(x, 0.3), quantile_cont(x, 0.9), median(-x), mad(x) from (values (1.25), (1.28)) t(x)
select median(x), median(-x) from (values (1.25), (1.26)) t(x)
select median(x), median(-x) from (values (1.26), (1.27)) t(x)
select round(2.675e0, 2), round(1.005e0, 2), round(1234.5e0, -2), round(1e308, 5), round(2.5::real), floor(-1.5e0), trunc(-1.57e0, 1), round_even(2.5e0, 0)
select 'a\''b', 'a\\', '\', '\''', 'x\'' or ''1', '--', '/* a */', 'a;b', "a\" from (select 1 "a\")
select 1 as 名前, 'é' like '_', 名前 + 1
select a.k from t a join t b using (k) join u using (k) left join u u2 using (k)
select k from t order by random() limit 0
select count(*) from t, u where t.k = u.k and random() < 2
select sum(null), min(null), count(null), avg(null), string_agg(null, ',') from t
select k, sum(1) over (order by k), max('a') over (order by k), lag(1) over (order by k), first_value(null) over (), rank() over (order by 1), count(*) over (partition by 1), row_number() over (partition by null order by k) from t
select k, max(sum(m)) over (order by k rows unbounded preceding), sum(sum(m)) over (partition by g order by k rows between unbounded preceding and current row) from t group by k, g
select g, null as z, 0 as l from t union all select null, 'a', 1 from u order by case when l = 0 then g end, z
select g, rank() over (partition by grouping(g) + grouping(k), case when grouping(k) = 0 then g end order by sum(x) desc), grouping(g) + grouping(k) lochierarchy from t group by rollup(g, k) order by lochierarchy desc, case when lochierarchy = 0 then g end
select count(*) from ((select distinct g from t) except (select distinct s from u) except (select 'a')) cool
select cast(a as decimal(15,4)) / cast(b as decimal(15,4)) r from (select count(*) a from t) "at", (select count(*) b from u) pt order by r
select count(*) from t order by count(*)
select case mean when 0 then null else stdev / mean end cov from (select stddev_samp(x) * 1.000 stdev, avg(x) mean from t) foo
select cast(round(m / 50) as int) as segment, segment * 50 from t group by segment
select high, low, open, close, value, name, date, time, start, "end", level, text, user, position, type, comment, index, count, public, action, data, source from (select 1 high, 2 low, 3 "open", 4 "close", 5 "value", 6 "name", 7 "date", 8 "time", 9 "start", 10 "end", 11 "level", 12 "text", 13 "user", 14 "position", 15 "type", 16 "comment", 17 "index", 18 "count", 19 "public", 20 "action", 21 "data", 22 "source") where high - low < 0 and date - 1 > 0
select extract(year from day), extract(epoch from day), cast(day as date), day::date, k::int, k::double / 2, k::float, cast(k as double precision), int '1' from t
select k from t where k = 1 union select k from u order by k + 1
select t.k from t join u on t.k = u.k order by u.y -- in order
select x as k from t order by k, t.k -- in order
select g, count(*) c from t group by 1 having c > 1 order by c
with t as (select k + 1 as k from t) select * from t, main.t z
select * from t where day = '2020-01-31' or day in ('2020-02-01', date '2020-02-03') or day > timestamp '2021-01-01 10:00'
select k from t where k in ('1', 2.0, 3e0) or g in ('a')
select k is not distinct from x from t left join (select 1 where false) on true
select 1 from t having count(*) > 1
select lag(x, k % 2, -1) over (order by k) from t
select * from t order by all limit 2 -- in order
select * from (values (1, 2)) t(a, b) cross join lateral (values (a + b), (a * b)) v(c)
select 1 x where 1 between 0 and 2 and not exists (from t where k > 9)
select k from t a where x >= all (select x from t b where b.g = a.g and x is not null)
select any_value(x order by k desc), first(g) filter (where k > 3), last(g), arg_min(g, d) over () from t group by g, d
select date_trunc('hour', timestamp '2020-01-01 10:20:30'), date_diff('hour', timestamp '2020-01-01 10:59', timestamp '2020-01-01 11:00'), epoch_ms(1000), make_date(2020, 1, 1) - interval '1.5 days', timestamp '2020-01-01' + interval 1.5 second, timestamp '2020-01-01' + interval '01:30:00', strftime(date '2020-01-02', '%d''%m %%'), date '2020-01-01' + (interval 1 day + interval 1 hour)
select 1 as a, 2 as a from t order by a
select (k, x) < (2, 5), (k, x) = (1, 10), (k, x) <> (2, 3) from t
select k from t where not (k in (select k from u where k is not null)) and k not between 5 and 6 and g not ilike 'A'
select '''a''', '''', (k,x) in ((2,3),(1,10)), (k,x) not in ((2,3),(3,null)) from t
select case - k when - 1 then 1 else case + k when 2 then 5 end end from t
select date '2020-01-01' + null, null + 1, null || 'a', coalesce(null, null), null = null, not null, -null, null in (1), 1 in (null), upper(null), case when null then 1 end
select output, key, final, year + 1, current from (select 1 "output", 2 "key", 3 "final", 4 "year", 5 "current")
select day + interval 3 day, day + interval 3 day > day, day - interval 1 week = date '2020-01-24', day + interval 1 day in (date '2020-02-01'), day + interval 1 day > timestamp '2020-02-01 10:00' from t
select k from t a where day + interval 1 day >= (select max(day) from t b where b.g = a.g)
select * from t full join (select null as n, 1 as one) z on t.k = one
select * from t left join (select 5 as five, k from u) z using (k) where five is null
select count(five), count(*) from t left join (select 5 as five where false) z on true
select k, (select 7 from u where u.k = t.k limit 1), exists (select count(*) from u where u.k = t.k), (select count(*) from u where t.x > 8), (select max(y) from u where u.k = t.k group by u.k) from t
select k, (select count(*) from u where u.k = t.k group by s order by 1 limit 1 offset 1), (select string_agg(s, '' order by y desc) from u where u.k = t.k) from t
select k, (with w as (select y from u where u.k = t.k) select count(*) from w a, w b where a.y <= b.y) from t
select k, (select count(*) from u a left join u b on a.y = b.y and b.k = t.k where b.y is null) from t
select k, (select count(*) from (select s, sum(y) from u where u.k <= t.k group by rollup(s))) from t
select k, (select count(*) from u where u.k = t.d) from t
select 1 as o, k from t group by rollup(o, k)
select x, x + 1, sum(x) from t group by rollup(x, x + 1)
select g, count(*) from t group by g, g order by g limit 2
select g, count(*) from t where false group by all
select 1, count(*) from t where false group by all
select count(*) from t where false group by 'a'
select k from t where k in (select k from u order by k nulls first limit 2)
select g from t group by g having max(x) in (select y from u) and min(k) not in (select 99)
select distinct count(*) from t group by g order by 1 desc
select k, sum(k) over (order by x range between 1 following and 25 following), sum(k) over (order by x desc nulls first range between unbounded preceding and 1 preceding), count(*) over (order by k rows between 2 following and 1 following) from t
select * from t a join t b using (k, g) natural join (select 1 k)
select u.* from t, u where t.k = u.k order by t.x, y limit 1
with recursive p(n, s) as (select 1, 'a' union all select n + 1, s || k from p join t on k = n where n < 4) select * from p
select k from t where k = (select 1) and (select true)
select cast('1e2' as int), cast(' 12 ' as int), cast(true as varchar), cast(0.1::real as double), cast(1.005e0 as decimal(4,2)), cast('2020-01-01T10:00:00Z' as timestamp), cast('2020-01-01 10:00:00+02' as timestamp), cast(-0.5 as int), cast('t' as bool)
select substring('héllo', 0), substring('hello', -9), substring('hello', 2, 0), substring('hello', -2, -2), substring('hello', 0, -1), substring('hello', 9, -6), split_part('abc', '', 2), split_part('a,b', ',', -1), split_part('a,b', ',', 0), concat_ws(null, 'a'), concat_ws(',', null), ascii(''), ascii(null), lpad('a', -1, 'x')
select week(day), isoyear(day), dayofyear(day), era(day), decade(day), date_trunc('decade', day), date_trunc('year', day), date_diff('quarter', day, date '2019-01-01'), date_diff('day', day, timestamp '2019-01-01 10:00'), date_sub('month', date '2020-01-31', day), date_sub('day', day, date '2019-01-01'), typeof(day), weekday(day) from t
select fmod(-7, 2), fdiv(-7, 2), 7 >> 1, -7 // 2, 7.5 // 2, 1e0 // 0.5, sign(-0.5), greatest('a', 'b'), greatest(1, 2.5), isinf(1 / 0), mod(7.5, -2)
select k, median(d) over (order by k rows between 2 preceding and 1 following), median(m) over (order by k rows between 2 preceding and 1 following), median(g) over (order by k rows between 2 preceding and 1 following), quantile_cont(x, 0.3) over (order by k rows between 2 preceding and 1 following), quantile_disc(d, 0.6) over (order by k rows between 2 preceding and 1 following), quantile_disc(day, 0.5) over (order by k rows between 2 preceding and 1 following) from t
select k, string_agg(g, '-') over (order by k rows between 2 preceding and 1 following), product(d) over (order by k rows between 2 preceding and 1 following), arg_max(g, d) over (order by k rows between 2 preceding and 1 following), arg_min(k, g) over (order by k rows between 2 preceding and 1 following) from t
select k, corr(x, d) over (order by k rows between 2 preceding and 1 following), covar_samp(x, d) over (order by k rows between 2 preceding and 1 following), covar_pop(k, d) over (order by k rows between 2 preceding and 1 following), regr_slope(d, k) over (order by k rows between 2 preceding and 1 following), skewness(d) over (order by k rows between 2 preceding and 1 following), kurtosis(k * k) over (order by k rows between 2 preceding and 1 following) from t
select k, median(x) over (partition by g order by k), median(d) over (order by x range 20 preceding), string_agg(g) filter (k <> 2) over (order by k desc), quantile_disc(m::decimal(30,2), 0.5) over (order by k) from t
select max(q), sum(q) from (select quantile_disc(i * 7919 % 1009, 0.07) over (order by i) + median(i * i % 977) over (order by i rows 4500 preceding) as q from range(6000) r(i))
select g, skewness(x), kurtosis(d), weighted_avg(m, x), arg_max(k, g), arg_min(day, d) from t group by rollup (g)
select g, x, avg(k * 4000000000000000000 // 3 // k), avg(d), avg(m), count(m) from (from t where k < 3) group by cube (g, x)
select k, gap, -gap, epoch(gap * 2), epoch(gap / 4), gap * 1.5 > gap, ts - date '2020-02-01', ts + gap, gap::varchar, epoch(gap), epoch_ms(gap) from (select k, g, ts, ts - lag(ts) over (order by k) as gap from (select k, g, day + to_minutes(k * k * 431) + to_microseconds(k // 3 * 1500) as ts from t) v) w
select k, day(gap), hour(gap), extract(minute from gap), second(gap), millisecond(gap), month(gap) from (select k, g, ts, ts - lag(ts) over (order by k) as gap from (select k, g, day + to_minutes(k * k * 431) + to_microseconds(k // 3 * 1500) as ts from t) v) w
select k, gap > interval 30 day, gap between interval '1 hour' and '40 days', coalesce(gap, interval 0 second), case when k > 2 then gap end from (select k, g, ts, ts - lag(ts) over (order by k) as gap from (select k, g, day + to_minutes(k * k * 431) + to_microseconds(k // 3 * 1500) as ts from t) v) w order by gap, k -- in order
select max(gap), min(gap), epoch(avg(gap)), epoch(median(gap)), count(distinct gap) from (select k, g, ts, ts - lag(ts) over (order by k) as gap from (select k, g, day + to_minutes(k * k * 431) + to_microseconds(k // 3 * 1500) as ts from t) v) w
with a as (from (select k, g, ts, ts - lag(ts) over (order by k) as gap from (select k, g, day + to_minutes(k * k * 431) + to_microseconds(k // 3 * 1500) as ts from t) v) w) select gap from a union all select max(gap) over () from a union all select (select min(gap) from a) union all select interval 90 minute
select epoch_ns(ts), make_timestamp(k::bigint), make_timestamp_ms(k * 1000000007::bigint), make_timestamp_ns(k::bigint), days_in_month(ts), last_day(ts) from (select k, g, day + to_minutes(k * k * 431) + to_microseconds(k // 3 * 1500) as ts from t) v
select time_bucket(interval 1 week, ts::date, date '2020-01-05'), time_bucket(interval 1 day, ts, interval 6 hour), time_bucket(interval 1 year, ts, interval 3 month), time_bucket(interval 2 month, ts, timestamp '2019-02-15 01:00:00'), epoch(time_bucket(interval 1 day, ts::timestamptz, 'Asia/Tokyo')) from (select k, g, day + to_minutes(k * k * 431) + to_microseconds(k // 3 * 1500) as ts from t) v
select * from (from t select k, lag(x) over w as p window w as (order by k) qualify p > 5) window v as (order by p, k), u as () qualify rank() over v < 3 order by k limit 5
select t.k, u.y from t join u on t.x between u.y - 10 and u.y + 5
select t.k, u.y from t left join u on t.x >= u.y and t.d < u.k
select t.k, u.y from t right join u on t.g < u.s and t.m >= u.k
select t.k, u.y from t full join u on abs(t.x - u.y) <= 5
select a.k, b.k from t a join t b on a.g = b.g and a.day between b.day - interval 30 day and b.day
select a.k, b.k, c.k from t a, t b, t c where a.day < b.day + interval 1 month and a.day >= b.day and c.day > b.day - interval 2 day and c.day < b.day
select k, exists (select 1 from u where u.y > t.x and u.k <= t.k), not exists (select 1 from u where u.y - t.d < 3) from t
select t.k, u.y from t join u on t.d = u.k::bigint or false
select t.k, u.k from t asof join (select distinct k from u where k > 0) u on t.k <= u.k
select k, (select count(*) from (select y from u where u.k <= t.k intersect all select x from t s where s.k >= t.k) q) from t
select columns('^[kx]$') + 1, g from t
select min(columns(*)), count(columns(* exclude (g, day))) from t
select g, sum(columns('^[xd]$')) as "sum_\0" from t group by all
select columns(['k', 'x']) * columns(['k', 'x']) from t
select sum_x from (select max(columns('^(x|m)$')) as "sum_\1" from t)
select k, max(columns('^[xm]$')) over (order by k), case when columns('^d') is null then 0 else 1 end from t
select columns(* replace (x + 1 as x)) from t

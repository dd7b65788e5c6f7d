.
.name
.to.city
.missing.deeper
.["name"], ."id", .to["zip"]
.tags[0], .tags[-1], .tags[1:], .name[:3]
.items[] | select(.n > 0) | .sku
.items[]?.sku?, .name[]?, (.id.x)?
{id, city: .to.city, "n \(.id)": (.items | length), (.at): 1}
.id as $id | .items[] | {$id, sku, total: (.n * .each)}
. as {name: $n, tags: [$t]} | [$n, $t]
[.items[].n] | add, min, max, length, sort, reverse, any(. > 1), all(. > 1)
.tags | unique, join("-"), index("a"), indices("b"), first, last, add, contains(["a"]), any, all
.items | map(.n), map_values(.sku), sort_by(.n), group_by(.n > 0), unique_by(.sku), min_by(.n), max_by(.each)
keys, keys_unsorted, has("note"), length, type
to_entries[0], with_entries(select(.value != null) | .key |= ascii_upcase)
[{name: "a", value: 1}, {key: "b"}] | from_entries
del(.items, .tags[0]), del(.items[] | select(.n == 0))
.price *= 2 | .to.city = "X" | .tags += ["z"] | .note //= 0 | .items[].n |= . + 1
.to |= empty
map_values(select(. != null)) | keys
.id + 1, .id - .price, .id * .id, .id / 4, .id % 7, -.price
.price - 1 | floor, ceil, round, fabs, trunc, tostring, tojson, (fabs | sqrt)
-2.5, 2.5 | round
.id * 1000000000000 * 1000000000000
if .paid then "yes" elif .paid == false then "no" else "?" end
.paid and .id > 0, (.paid or false), (.paid | not), (.paid // "d")
"\(.name): \(.price) \(.tags) \(.to) \(.items)"
.name | length, utf8bytelength, ascii_downcase, split(" "), explode, ltrimstr("Ann"), rtrimstr("Lee"), startswith("A"), endswith("e")
.name | test("^a"; "i"), sub("(?<c>[A-Z])"; "<\(.c)>"), gsub("\\s"; "_"), [scan("[a-z]+")], [splits(" +")]
.at | capture("(?<y>\\d+)-(?<m>\\d+)"), match("T").offset
[.id, .name, .price, .paid] | @csv, @tsv, @json, @text, join("|")
.name | @base64, (@base64 | @base64d), @uri, @html, @sh
@uri "q=\(.name)"
.at | fromdate | ., todate, gmtime, (gmtime | mktime), strftime("%d %b %Y, %a %H:%M:%S %j %e %y %Z %%")
.at | strptime("%Y-%m-%dT%H:%M:%SZ") | ., mktime
"05/03/2024" | strptime("%d/%m/%Y") | mktime | todate
tojson | fromjson | .to
"12", "1.5", "-1e3" | tonumber
try (.name | tonumber) catch "bad"
try error({code: 1}) catch .code
[paths], [leaf_paths], [paths(type == "number")]
getpath(["to", "city"]), setpath(["a", 0]; 1).a, delpaths([["items"]]).items
[.. | numbers], [.. | strings], [.[] | values], [.[] | scalars], [.[] | iterables]
[recurse] | length
[2 | recurse(. * .; . < 1000)]
walk(if type == "number" then . + 1 else . end) | .items
[tostream], (fromstream(tostream) == .)
reduce .items[] as $i (0; . + $i.n), [foreach .items[] as $i (0; . + $i.n; [$i.sku, .])]
[limit(2; .tags[])], first(.tags[], 0), last(1, 2), nth(1; 5, 6, 7), isempty(.tags[])
first((1, 2) as $x | limit(3; $x, 9))
[range(3)], [range(1; 10; 4)], [range(5; 2; -1)]
1 | until(. > 50000; . + 1), [while(. < 20; . * 3)]
def fact: if . < 2 then 1 else . * (. - 1 | fact) end; 15 | fact
def twice(f): f | f; def plus($n): . + $n; .id | twice(plus(2))
[label $out | .tags[] | if . == "a" then break $out else . end]
.id | IN(1, 2), ([.] | inside([1, 2]))
INDEX(.items[]; .sku) | keys
[[1, [2]], [3]] | flatten, flatten(1), transpose, add
. * {to: {x: 1}} | .to
.tags - ["b"], ("a,b" / ","), "ab" * 2, (.to + {a: 1})
[null, true, 2, "a", [], {}, false, 1.5] | sort, map(type)
1e17, 1e-7, 0.1 + 0.2, nan, infinite, 1.0
.name # a comment
.name | .[8:9], .[-2:], (explode | implode), ascii_upcase, (split("") | reverse | join("")), match("\\t").offset
def fib: if . < 2 then . else (. - 1 | fib) + (. - 2 | fib) end; 18 | fib
[(1, 2 | .) + (range(2) | . * 10)]

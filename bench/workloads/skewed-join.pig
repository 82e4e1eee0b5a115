views = LOAD '$DATA/views.tsv' AS (who:chararray, project:chararray, page:chararray, action:int,
    seconds:int, ts:long, revenue:double, info:map[]);
users = LOAD '$DATA/users.tsv' AS (name:chararray, age:int, city:chararray);
owned = FOREACH views GENERATE (seconds < 300 ? 'ba0u' : who) AS owner, ts;
joined = JOIN owned BY owner FULL OUTER, users BY name USING 'skewed';
result = FOREACH joined GENERATE owner, ts, name, age;
STORE result INTO '$OUT/0';

-- The launcher runs this once in each mode, and archives the classes that it loads to make later starts quick.
%default AGE 18
SET default_parallel 1;
rmf $OUT;
users = LOAD 'users.tsv' AS (name:chararray, age:int, city:chararray, score:double);
adults = FILTER users BY age >= $AGE AND city IS NOT NULL;
cities = GROUP adults BY city;
counts = FOREACH cities GENERATE group AS city, COUNT(adults) AS adults, AVG(adults.score), MAX(adults.age);
STORE counts INTO '$OUT/counts';

raw = LOAD 'user*.tsv' USING PigStorage('\t');
words = FOREACH raw GENERATE FLATTEN(TOKENIZE(LOWER((chararray) $0))) AS word, (int) $1 + 1 AS next;
unique = DISTINCT words;
STORE unique INTO '$OUT/words' USING PigStorage(',');

joined = JOIN users BY city LEFT OUTER, counts BY city;
sorted = ORDER joined BY score DESC, name;
best = LIMIT sorted 3;
DESCRIBE best;
DUMP best;

oldest = FOREACH cities {
    by_age = ORDER adults BY age DESC;
    first = LIMIT by_age 1;
    GENERATE group, FLATTEN(first.name), SUM(adults.age);
};
ranked = ORDER oldest BY $0;
DUMP ranked;

-- Any small Parquet file will do. Reading one takes some 200 classes, which cost 0.1 s if they are not archived.
scores = LOAD 'scores.parquet' USING ParquetLoader();
grown = FILTER scores BY age >= $AGE;
totals = FOREACH (GROUP grown BY city) GENERATE group, SUM(grown.score);
DUMP totals;

events = LOAD 'events.json' USING JsonLoader();
visits = FOREACH events GENERATE user, visit.seconds, SIZE(tags);
DUMP visits;

-- Large input takes other paths: several tasks, partitioned tables and merged sorts.
SET pig.small.input.bytes 0;
SET pig.split.bytes 64;
SET default_parallel 2;
rmf $OUT;
STORE sorted INTO '$OUT/sorted';
STORE unique INTO '$OUT/unique';
DUMP best;

STORE users INTO '$OUT/users.csv' USING Csv('-single');
named = LOAD '$OUT/users.csv' USING Csv();
DUMP named;

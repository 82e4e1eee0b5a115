REGISTER '$UDFS';
views = LOAD '$DATA/views.tsv' AS (who:chararray, project:chararray, page:chararray, action:int,
    seconds:int, ts:long, revenue:double, info:map[]);
result = FOREACH views GENERATE trotter.bench.guest.Shout(page), seconds;
STORE result INTO '$OUT/0';

views = LOAD '$DATA/views.tsv' AS (who:chararray, project:chararray, page:chararray, action:int,
    seconds:int, ts:long, revenue:double, info:map[]);
timed = FOREACH views GENERATE ToDate(ts) AS moment, revenue;
groups = GROUP timed BY (ToString(moment, 'yyyy-MM-dd'), GetHour(moment));
result = FOREACH groups GENERATE FLATTEN(group), SUM(timed.revenue);
STORE result INTO '$OUT/0';

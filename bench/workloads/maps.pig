views = LOAD '$DATA/views.tsv' AS (who:chararray, project:chararray, page:chararray, action:int,
    seconds:int, ts:long, revenue:double, info:map[]);
groups = GROUP views BY ((chararray) info#'ref', (int) info#'ab');
result = FOREACH groups GENERATE FLATTEN(group), SUM(views.revenue);
STORE result INTO '$OUT/0';

-- not on apache-pig
exported = LOAD '$DATA/views.csv' USING Csv();
long_views = FILTER exported BY who IS NOT NULL AND seconds > 30;
groups = GROUP long_views BY (project, GetMonth(ts));
result = FOREACH groups GENERATE FLATTEN(group), COUNT_STAR(long_views), SUM(long_views.revenue), MAX(long_views.info);
STORE result INTO '$OUT/0';

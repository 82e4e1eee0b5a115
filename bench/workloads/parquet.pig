-- not on apache-pig
views = LOAD '$DATA/views.parquet' USING ParquetLoader();
long_views = FILTER views BY seconds > 60;
groups = GROUP long_views BY project;
result = FOREACH groups GENERATE group, SUM(long_views.revenue), MAX(long_views.page);
STORE result INTO '$OUT/0';

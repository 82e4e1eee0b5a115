-- Only the loader and the storer know of $SERVICE. The storer runs in the second of two MapReduce jobs.
REGISTER '$JAR';
customers = LOAD 'customers' USING Guarded('$SERVICE') AS (id:int, address:chararray);
regions = FOREACH (GROUP customers BY Region(address) PARALLEL 1) GENERATE COUNT(customers) AS size;
total = FOREACH (GROUP regions ALL) GENERATE SUM(regions.size);
STORE total INTO '$OUTPUT-guarded' USING Guarded('$SERVICE');

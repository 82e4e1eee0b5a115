-- No LOAD or STORE names the second name node, which only this code knows of.
-- The storer runs in the second of two MapReduce jobs.
REGISTER '$JAR';
DEFINE Place GuardedRegion('$INPUT/customers');
customers = LOAD 'customers' USING Guarded('$SERVICE') AS (id:int, address:chararray);
regions = FOREACH (GROUP customers BY Place(address) PARALLEL 1) GENERATE COUNT(customers) AS size;
total = FOREACH (GROUP regions ALL) GENERATE SUM(regions.size);
STORE total INTO '$OUTPUT-guarded' USING Guarded('$SERVICE');

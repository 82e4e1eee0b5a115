-- A function from a jar, a join, a group and an ORDER. The order is total, so every mode must give the same lines.
REGISTER '$JAR';
sales = LOAD '$INPUT/sales' AS (customer:int, day:int, cents:long);
customers = LOAD '$INPUT/customers' AS (id:int, address:chararray);
regions = FOREACH customers GENERATE id, Region(address) AS region;
joined = JOIN sales BY customer, regions BY id PARALLEL 2;
grouped = GROUP joined BY (region, day);
totals = FOREACH grouped GENERATE FLATTEN(group) AS (region, day), COUNT(joined) AS sales, SUM(joined.cents) AS cents;
ranked = ORDER totals BY cents DESC, region, day PARALLEL 2;
STORE ranked INTO '$OUTPUT';

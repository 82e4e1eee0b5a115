-- Two MapReduce jobs, each of which stores something.
REGISTER '$JAR';
sales = LOAD '$INPUT/sales' AS (customer:int, day:int, cents:long);
counted = FOREACH sales GENERATE Counted(day) AS day, cents;
days = FOREACH (GROUP counted BY day) GENERATE group AS day, SUM(counted.cents) AS cents;
STORE days INTO '$OUTPUT-days.bz2';
weekdays = FOREACH (GROUP days BY day % 7) GENERATE group, MAX(days.cents);
STORE weekdays INTO '$OUTPUT';

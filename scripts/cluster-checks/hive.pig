-- Writes Hive tables and Trotter's own typed files, then reads a few months back from each.
REGISTER '$JAR';
DEFINE Fails FailMidway('$FAILURES');
input_rows = LOAD '$INPUT/sales' AS (customer:int, day:int, cents:long);
-- Each of two tasks writes to every partition.
by_customer = GROUP input_rows BY customer PARALLEL 2;
spread = FOREACH by_customer GENERATE FLATTEN(input_rows);
kept = FILTER spread BY Fails(day);
sales = FOREACH kept GENERATE customer AS customer, day AS day, cents AS cents, SPRINTF('%02d', day / 31 + 1) AS month;

STORE sales INTO '$DB.orc_sales' USING org.apache.hive.hcatalog.pig.HCatStorer();
SPLIT sales INTO march IF month == '03', november IF month == '11';
STORE march INTO '$DB.text_sales' USING org.apache.hcatalog.pig.HCatStorer('month=03');
STORE november INTO '$DB.text_sales' USING org.apache.hcatalog.pig.HCatStorer('month=11');
STORE sales INTO '$DB.parquet_sales' USING org.apache.hive.hcatalog.pig.HCatStorer();
STORE sales INTO '$OUTPUT/parquet' USING ParquetStorer();
STORE sales INTO '$OUTPUT/orc' USING OrcStorage();
STORE sales INTO '$OUTPUT/avro' USING AvroStorage();

DEFINE totals(rows, source) RETURNS sums {
  wanted = FILTER $rows BY (month == '$MONTH' OR month == '11') AND cents > 5000;
  months = GROUP wanted BY month;
  $sums = FOREACH months GENERATE '$source' AS source, group, COUNT(wanted), SUM(wanted.cents);
};
orc_table = LOAD '$DB.orc_sales' USING org.apache.hive.hcatalog.pig.HCatLoader();
text_table = LOAD '$DB.text_sales' USING org.apache.hcatalog.pig.HCatLoader();
parquet_table = LOAD '$DB.parquet_sales' USING org.apache.hive.hcatalog.pig.HCatLoader();
parquet_files = LOAD '$OUTPUT/parquet' USING ParquetLoader() AS (customer:int, day:int, cents:long, month:chararray);
orc_files = LOAD '$OUTPUT/orc' USING OrcStorage() AS (customer:int, day:int, cents:long, month:chararray);
avro_files = LOAD '$OUTPUT/avro' USING AvroStorage() AS (customer:int, day:int, cents:long, month:chararray);
a = totals(orc_table, 'orc_table');
b = totals(text_table, 'text_table');
c = totals(parquet_table, 'parquet_table');
d = totals(parquet_files, 'parquet_files');
e = totals(orc_files, 'orc_files');
f = totals(avro_files, 'avro_files');
all_totals = UNION a, b, c, d, e, f;
STORE all_totals INTO '$OUTPUT/totals';

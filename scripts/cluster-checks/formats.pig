-- Follows sales.pig, and takes its rows through the formats whose libraries Spark has in other versions.
STORE ranked INTO '$OUTPUT-orc' USING OrcStorage();
exec;
orc = LOAD '$OUTPUT-orc' USING OrcStorage();
STORE orc INTO '$OUTPUT-parquet' USING ParquetStorer();
exec;
parquet = LOAD '$OUTPUT-parquet' USING ParquetLoader();
STORE parquet INTO '$OUTPUT-avro' USING AvroStorage();
exec;
avro = LOAD '$OUTPUT-avro' USING AvroStorage();
STORE avro INTO '$OUTPUT-json' USING JsonStorage();
exec;
json = LOAD '$OUTPUT-json' USING JsonLoader();
copy_ranked = ORDER json BY cents DESC, region, day;
STORE copy_ranked INTO '$OUTPUT-copy';

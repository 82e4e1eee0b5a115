-- not on apache-pig
-- not on spark
sales = LOAD '$DATA/sales.parquet' USING ParquetLoader();
STORE sales INTO '$OUT/0' USING ParquetStorer();

COPY (FROM sales) TO 'copy.parquet';

-- not on apache-pig
sales = LOAD '$DATA/sales.parquet' USING ParquetLoader();
recent = FILTER sales BY day >= ToDate('2023-11-15') AND moment < ToDate('2024-07-01T12:00:00') AND price > (bigdecimal)5;
priced = FOREACH recent GENERATE day, GetHour(moment) AS hour, discount, price * (1 - discount) * quantity AS amount;
groups = GROUP priced BY (day, hour, discount);
result = FOREACH groups GENERATE ToString(group.day, 'yyyy-MM-dd'), group.hour, group.discount, SUM(priced.amount);
STORE result INTO '$OUT/0';

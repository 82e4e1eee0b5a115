SELECT date_format(timestamp_millis(ts), 'yyyy-MM-dd'), hour(timestamp_millis(ts)), sum(revenue) FROM views GROUP BY ALL;

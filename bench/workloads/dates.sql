SELECT strftime(epoch_ms(ts), '%Y-%m-%d'), hour(epoch_ms(ts)), sum(revenue) FROM views GROUP BY ALL;

SELECT who, project, epoch_us(day), epoch_us(moment), quantity, price::DECIMAL(15, 2), discount::DECIMAL(15, 2)
FROM '**/*.parquet';

-- What each shop sold. The outer join keeps the shops that sold nothing.
shops = LOAD 'examples/data/shops.csv' USING Csv();
sales = LOAD 'examples/data/sales.csv' USING Csv();

joined = JOIN shops BY id LEFT OUTER, sales BY shop;
amounts = FOREACH joined GENERATE city, item, (units IS NULL ? 0.0 : units * price) AS amount;
totals = FOREACH (GROUP amounts BY city) GENERATE
    group AS city, COUNT(amounts.item) AS sales, SUM(amounts.amount) AS revenue;
report = ORDER totals BY revenue DESC;
DUMP report;

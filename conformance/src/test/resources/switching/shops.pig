sales = LOAD 'sales.tsv' AS (shop:chararray, item:chararray, price:double);
groups = GROUP sales BY shop PARALLEL 2;
shops = FOREACH groups GENERATE group, SUM(sales.price), sales.item;
STORE shops INTO '$OUT';

-- Important stock identification
-- ordered
IMPORT '$SCRIPTS/tables.macro';
partsupp = load_partsupp();
supplier = load_supplier();
nation = load_nation();

germany = FILTER nation BY n_name == 'GERMANY';
suppliers = JOIN supplier BY s_nationkey, germany BY n_nationkey;
offers = JOIN partsupp BY ps_suppkey, suppliers BY s_suppkey;
stock = FOREACH offers GENERATE ps_partkey, ps_supplycost * ps_availqty AS value;
everything = GROUP stock ALL;
total = FOREACH everything GENERATE SUM(stock.value) AS value;
by_part = GROUP stock BY ps_partkey;
parts = FOREACH by_part GENERATE group, SUM(stock.value) AS value;
important = FILTER parts BY value > total.value * 0.0001;
result = ORDER important BY value DESC;
STORE result INTO '$OUT/0';

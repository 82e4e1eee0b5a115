-- Product type profit measure
-- ordered
IMPORT '$SCRIPTS/tables.macro';
part = load_part();
supplier = load_supplier();
lineitem = load_lineitem();
partsupp = load_partsupp();
orders = load_orders();
nation = load_nation();

green = FILTER part BY p_name MATCHES '.*green.*';
green_items = JOIN lineitem BY l_partkey, green BY p_partkey;
costed = JOIN green_items BY (l_partkey, l_suppkey), partsupp BY (ps_partkey, ps_suppkey);
suppliers = JOIN supplier BY s_nationkey, nation BY n_nationkey;
supplied = JOIN costed BY l_suppkey, suppliers BY s_suppkey;
items = JOIN supplied BY l_orderkey, orders BY o_orderkey;
profits = FOREACH items GENERATE n_name, SUBSTRING(o_orderdate, 0, 4) AS o_year,
    l_extendedprice * (1 - l_discount) - ps_supplycost * l_quantity AS amount;
groups = GROUP profits BY (n_name, o_year);
totals = FOREACH groups GENERATE FLATTEN(group) AS (n_name, o_year), SUM(profits.amount);
result = ORDER totals BY n_name, o_year DESC;
STORE result INTO '$OUT/0';

-- Potential part promotion
-- ordered
IMPORT '$SCRIPTS/tables.macro';
supplier = load_supplier();
nation = load_nation();
partsupp = load_partsupp();
lineitem = load_lineitem();
part = load_part();

shipped = FILTER lineitem BY l_shipdate >= '1994-01-01' AND l_shipdate < '1995-01-01';
by_offer = GROUP shipped BY (l_partkey, l_suppkey);
sales = FOREACH by_offer GENERATE FLATTEN(group) AS (l_partkey, l_suppkey), SUM(shipped.l_quantity) AS sold;
forest = FILTER part BY STARTSWITH(p_name, 'forest');
offers = JOIN partsupp BY ps_partkey, forest BY p_partkey;
compared = JOIN offers BY (ps_partkey, ps_suppkey), sales BY (l_partkey, l_suppkey);
excess = FILTER compared BY ps_availqty > 0.5 * sold;
keys = FOREACH excess GENERATE ps_suppkey;
overstocked = DISTINCT keys;
canada = FILTER nation BY n_name == 'CANADA';
suppliers = JOIN supplier BY s_nationkey, canada BY n_nationkey;
chosen = JOIN suppliers BY s_suppkey, overstocked BY ps_suppkey;
report = FOREACH chosen GENERATE s_name, s_address;
result = ORDER report BY s_name;
STORE result INTO '$OUT/0';

-- Local supplier volume
-- ordered
IMPORT '$SCRIPTS/tables.macro';
customer = load_customer();
orders = load_orders();
lineitem = load_lineitem();
supplier = load_supplier();
nation = load_nation();
region = load_region();

asia = FILTER region BY r_name == 'ASIA';
nations = JOIN nation BY n_regionkey, asia BY r_regionkey;
customers = JOIN customer BY c_nationkey, nations BY n_nationkey;
placed = FILTER orders BY o_orderdate >= '1994-01-01' AND o_orderdate < '1995-01-01';
their_orders = JOIN placed BY o_custkey, customers BY c_custkey;
items = JOIN lineitem BY l_orderkey, their_orders BY o_orderkey;
local_items = JOIN items BY (l_suppkey, c_nationkey), supplier BY (s_suppkey, s_nationkey);
volumes = FOREACH local_items GENERATE n_name, l_extendedprice * (1 - l_discount) AS volume;
groups = GROUP volumes BY n_name;
revenues = FOREACH groups GENERATE group, SUM(volumes.volume) AS revenue;
result = ORDER revenues BY revenue DESC;
STORE result INTO '$OUT/0';

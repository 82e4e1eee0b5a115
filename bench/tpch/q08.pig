-- National market share
-- ordered
IMPORT '$SCRIPTS/tables.macro';
part = load_part();
supplier = load_supplier();
lineitem = load_lineitem();
orders = load_orders();
customer = load_customer();
nation = load_nation();
region = load_region();

america = FILTER region BY r_name == 'AMERICA';
nations = JOIN nation BY n_regionkey, america BY r_regionkey;
customers = JOIN customer BY c_nationkey, nations BY n_nationkey;
placed = FILTER orders BY o_orderdate >= '1995-01-01' AND o_orderdate <= '1996-12-31';
their_orders = JOIN placed BY o_custkey, customers BY c_custkey;
steel = FILTER part BY p_type == 'ECONOMY ANODIZED STEEL';
steel_items = JOIN lineitem BY l_partkey, steel BY p_partkey;
items = JOIN steel_items BY l_orderkey, their_orders BY o_orderkey;
located = JOIN supplier BY s_nationkey, nation BY n_nationkey;
suppliers = FOREACH located GENERATE s_suppkey, n_name AS supp_nation;
supplied = JOIN items BY l_suppkey, suppliers BY s_suppkey;
volumes = FOREACH supplied {
    volume = l_extendedprice * (1 - l_discount);
    GENERATE SUBSTRING(o_orderdate, 0, 4) AS o_year, volume AS total, (supp_nation == 'BRAZIL' ? volume : 0.0) AS brazil;
};
groups = GROUP volumes BY o_year;
shares = FOREACH groups GENERATE group AS o_year, SUM(volumes.brazil) / SUM(volumes.total);
result = ORDER shares BY o_year;
STORE result INTO '$OUT/0';

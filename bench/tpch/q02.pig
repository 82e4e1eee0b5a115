-- Minimum cost supplier
-- ordered
IMPORT '$SCRIPTS/tables.macro';
part = load_part();
supplier = load_supplier();
partsupp = load_partsupp();
nation = load_nation();
region = load_region();

europe = FILTER region BY r_name == 'EUROPE';
nations = JOIN nation BY n_regionkey, europe BY r_regionkey;
suppliers = JOIN supplier BY s_nationkey, nations BY n_nationkey;
offers = JOIN partsupp BY ps_suppkey, suppliers BY s_suppkey;
brass = FILTER part BY p_size == 15 AND ENDSWITH(p_type, 'BRASS');
brass_offers = JOIN offers BY ps_partkey, brass BY p_partkey;
by_part = GROUP brass_offers BY p_partkey;
compared = FOREACH by_part GENERATE FLATTEN(brass_offers), MIN(brass_offers.ps_supplycost) AS least_cost;
cheapest = FILTER compared BY ps_supplycost == least_cost;
report = FOREACH cheapest GENERATE s_acctbal, s_name, n_name, p_partkey, p_mfgr, s_address, s_phone, s_comment;
sorted = ORDER report BY s_acctbal DESC, n_name, s_name, p_partkey;
result = LIMIT sorted 100;
STORE result INTO '$OUT/0';

-- Volume shipping
-- ordered
IMPORT '$SCRIPTS/tables.macro';
supplier = load_supplier();
lineitem = load_lineitem();
orders = load_orders();
customer = load_customer();
nation = load_nation();

pair = FILTER nation BY n_name IN ('FRANCE', 'GERMANY');
supp_nations = FOREACH pair GENERATE n_nationkey AS supp_nationkey, n_name AS supp_nation;
cust_nations = FOREACH pair GENERATE n_nationkey AS cust_nationkey, n_name AS cust_nation;
suppliers = JOIN supplier BY s_nationkey, supp_nations BY supp_nationkey;
customers = JOIN customer BY c_nationkey, cust_nations BY cust_nationkey;
shipped = FILTER lineitem BY l_shipdate >= '1995-01-01' AND l_shipdate <= '1996-12-31';
supplied = JOIN shipped BY l_suppkey, suppliers BY s_suppkey;
their_orders = JOIN orders BY o_custkey, customers BY c_custkey;
items = JOIN supplied BY l_orderkey, their_orders BY o_orderkey;
exported = FILTER items BY supp_nation != cust_nation;
volumes = FOREACH exported GENERATE supp_nation, cust_nation, SUBSTRING(l_shipdate, 0, 4) AS l_year,
    l_extendedprice * (1 - l_discount) AS volume;
groups = GROUP volumes BY (supp_nation, cust_nation, l_year);
revenues = FOREACH groups GENERATE FLATTEN(group) AS (supp_nation, cust_nation, l_year), SUM(volumes.volume);
result = ORDER revenues BY supp_nation, cust_nation, l_year;
STORE result INTO '$OUT/0';

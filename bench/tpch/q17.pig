-- Small-quantity-order revenue
IMPORT '$SCRIPTS/tables.macro';
lineitem = load_lineitem();
part = load_part();

boxes = FILTER part BY p_brand == 'Brand#23' AND p_container == 'MED BOX';
items = JOIN lineitem BY l_partkey, boxes BY p_partkey;
by_part = GROUP items BY p_partkey;
compared = FOREACH by_part GENERATE FLATTEN(items), 0.2 * AVG(items.l_quantity) AS threshold;
small = FILTER compared BY l_quantity < threshold;
everything = GROUP small ALL;
result = FOREACH everything GENERATE SUM(small.l_extendedprice) / 7.0;
STORE result INTO '$OUT/0';

-- Discounted revenue
IMPORT '$SCRIPTS/tables.macro';
lineitem = load_lineitem();
part = load_part();

flown = FILTER lineitem BY l_shipmode IN ('AIR', 'AIR REG') AND l_shipinstruct == 'DELIVER IN PERSON';
items = JOIN flown BY l_partkey, part BY p_partkey;
wanted = FILTER items BY
    (p_brand == 'Brand#12' AND p_container IN ('SM CASE', 'SM BOX', 'SM PACK', 'SM PKG')
        AND l_quantity >= 1 AND l_quantity <= 11 AND p_size >= 1 AND p_size <= 5)
    OR (p_brand == 'Brand#23' AND p_container IN ('MED BAG', 'MED BOX', 'MED PKG', 'MED PACK')
        AND l_quantity >= 10 AND l_quantity <= 20 AND p_size >= 1 AND p_size <= 10)
    OR (p_brand == 'Brand#34' AND p_container IN ('LG CASE', 'LG BOX', 'LG PACK', 'LG PKG')
        AND l_quantity >= 20 AND l_quantity <= 30 AND p_size >= 1 AND p_size <= 15);
volumes = FOREACH wanted GENERATE l_extendedprice * (1 - l_discount) AS volume;
everything = GROUP volumes ALL;
result = FOREACH everything GENERATE SUM(volumes.volume);
STORE result INTO '$OUT/0';

-- Promotion effect
IMPORT '$SCRIPTS/tables.macro';
lineitem = load_lineitem();
part = load_part();

shipped = FILTER lineitem BY l_shipdate >= '1995-09-01' AND l_shipdate < '1995-10-01';
items = JOIN shipped BY l_partkey, part BY p_partkey;
volumes = FOREACH items {
    volume = l_extendedprice * (1 - l_discount);
    GENERATE volume AS total, (STARTSWITH(p_type, 'PROMO') ? volume : 0.0) AS promoted;
};
everything = GROUP volumes ALL;
result = FOREACH everything GENERATE 100.0 * SUM(volumes.promoted) / SUM(volumes.total);
STORE result INTO '$OUT/0';

-- Pricing summary report
-- ordered
IMPORT '$SCRIPTS/tables.macro';
lineitem = load_lineitem();

shipped = FILTER lineitem BY l_shipdate <= '1998-09-02';
priced = FOREACH shipped GENERATE l_returnflag, l_linestatus, l_quantity, l_extendedprice, l_discount,
    l_extendedprice * (1 - l_discount) AS disc_price, l_extendedprice * (1 - l_discount) * (1 + l_tax) AS charge;
groups = GROUP priced BY (l_returnflag, l_linestatus);
summary = FOREACH groups GENERATE FLATTEN(group) AS (l_returnflag, l_linestatus), SUM(priced.l_quantity),
    SUM(priced.l_extendedprice), SUM(priced.disc_price), SUM(priced.charge), AVG(priced.l_quantity),
    AVG(priced.l_extendedprice), AVG(priced.l_discount), COUNT_STAR(priced);
result = ORDER summary BY l_returnflag, l_linestatus;
STORE result INTO '$OUT/0';

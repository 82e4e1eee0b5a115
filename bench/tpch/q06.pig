-- Forecasting revenue change
IMPORT '$SCRIPTS/tables.macro';
lineitem = load_lineitem();

discounted = FILTER lineitem BY l_shipdate >= '1994-01-01' AND l_shipdate < '1995-01-01'
    AND l_discount >= 0.05 AND l_discount <= 0.07 AND l_quantity < 24;
savings = FOREACH discounted GENERATE l_extendedprice * l_discount AS saving;
everything = GROUP savings ALL;
result = FOREACH everything GENERATE SUM(savings.saving);
STORE result INTO '$OUT/0';

-- Each shop's best-selling items. Ask for more with: bin/pig -p TOP=3 examples/top-per-group.pig
%default TOP 2

sales = LOAD 'examples/data/sales.csv' USING Csv();
best = FOREACH (GROUP sales BY shop) {
    sorted = ORDER sales BY units DESC;
    leaders = LIMIT sorted $TOP;
    GENERATE group AS shop, FLATTEN(leaders.(item, units));
};
report = ORDER best BY shop, units DESC;
DUMP report;

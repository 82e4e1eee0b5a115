-- Requests, visitors, errors and bytes for each page of a web server's log.
lines = LOAD 'examples/data/access.log' USING TextLoader() AS (line:chararray);
requests = FOREACH lines GENERATE
    FLATTEN(REGEX_EXTRACT_ALL(line, '(\\S+) \\S+ \\S+ \\[.*\\] "\\S+ ([^? ]+)[^"]*" (\\d+) (\\d+)'))
    AS (address:chararray, page:chararray, status:chararray, bytes:chararray);
typed = FOREACH requests GENERATE address, page, (int) status AS status, (long) bytes AS bytes;

pages = FOREACH (GROUP typed BY page) {
    visitors = DISTINCT typed.address;
    errors = FILTER typed BY status >= 400;
    GENERATE group AS page, COUNT(typed) AS requests, COUNT(visitors) AS visitors, COUNT(errors) AS errors,
        SUM(typed.bytes) AS bytes;
};
busiest = ORDER pages BY requests DESC, page;
DESCRIBE busiest;
DUMP busiest;

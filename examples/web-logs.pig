-- Requests, visitors, errors and bytes for each page of a web server's log, in the common or the combined format.
lines = LOAD 'examples/data/access.log' USING TextLoader() AS (line:chararray);
requests = FOREACH (FILTER lines BY line != '') GENERATE
    FLATTEN(REGEX_EXTRACT_ALL(line, '(\\S+) \\S+ .+? \\[.*?\\] "(?:\\S+ ([^?" ]+))?.*?" (\\d{3}) (?:(\\d+)|-)(?: .*)?'))
    AS (address:chararray, page:chararray, status:chararray, bytes:chararray);
ASSERT requests BY address IS NOT NULL, 'a line is in neither the common nor the combined log format';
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

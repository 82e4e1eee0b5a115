REGISTER /opt/jars/geo.jar;
visits = LOAD 'visits' AS (page:chararray, address:chararray);
places = FOREACH visits GENERATE page, com.example.Country(address) AS country;
STORE places INTO 'places';

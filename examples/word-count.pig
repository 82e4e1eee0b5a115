-- The most common words in a text. Try your own with: bin/pig -p TEXT=some/file examples/word-count.pig
%default TEXT examples/data/rhyme.txt

lines = LOAD '$TEXT' USING TextLoader() AS (line:chararray);
words = FOREACH lines GENERATE FLATTEN(TOKENIZE(LOWER(line))) AS word;
counts = FOREACH (GROUP words BY word) GENERATE group AS word, COUNT(words) AS times;
sorted = ORDER counts BY times DESC, word;
common = LIMIT sorted 5;
DUMP common;

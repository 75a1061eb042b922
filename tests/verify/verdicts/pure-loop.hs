-- verdict: incomplete
-- flags: --time-limit 200ms
main = print (length [n | n <- [1 :: Integer ..], n < 0])

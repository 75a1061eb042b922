-- stderr: overindented-binding.hs:5:10
-- stderr: this line starts in column 8, so it continues
main = do
  let a = 1
       b = 2
  print (a + b)

-- stderr: unclosed-parenthesis.hs:6:3: error: expected `)` before this line
-- stderr: unclosed-parenthesis.hs:5:9: to go with this `(`
-- stderr: begins a new item
main = do
  print (1 + 2
  print 3

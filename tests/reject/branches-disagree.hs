-- exit: 1
-- stderr: branches-disagree.hs:7:
-- stderr: `Char` comes from here
-- Both places of the conflict are shown.
pick flag = if flag
  then 'a'
  else True

main :: IO ()
main = putStrLn "must not run"

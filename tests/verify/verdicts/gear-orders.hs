-- verdict: nondeterministic
-- outcomes: 6
-- Three gears that wait for nothing of each other run in every order, and always before the gear that uses them.
import Control.Gear

main = runFlow mempty $ do
  start <- gear "start" (pure ())
  parts <- mapM (\name -> gearIO name (putStr name <$ use start)) ["a", "b", "c"]
  gearIO "end" (putStrLn "." <$ traverse use parts)

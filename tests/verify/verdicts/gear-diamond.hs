-- verdict: ok
-- outcomes: 1
-- Whatever the order of its gears, a flow gives one result, and a failure reaches the caller.
import Control.Exception
import Control.Gear

main = do
  total <- runFlow mempty $ do
    numbers <- gear "numbers" (pure [1 .. 10 :: Int])
    evens <- goto ((\xs -> gear "evens" (pure (sum (filter even xs)))) <$> use numbers)
    count <- gear "count" (length <$> use numbers)
    gear "report" ((,) <$> use count <*> use evens)
  print total
  failure <- try (runFlow mempty (gearIO "fails" (pure (throwIO Overflow :: IO ())) >> gear "other" (pure ())))
  print (failure :: Either ArithException ())

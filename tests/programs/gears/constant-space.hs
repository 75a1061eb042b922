-- flags: --max-heap 8M --max-stack 256K
-- skip: stress unoptimised
-- A loop of gotos keeps nothing of the steps behind it.
import Control.Gear

count :: Gear Int -> Flow (Gear Int)
count current = goto (next <$> use current)
  where
    next 200000 = pure current
    next n = gear "step" (pure (n + 1)) >>= count

main = runFlow mempty (gear "start" (pure 0) >>= count) >>= print

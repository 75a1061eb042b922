-- verdict: ok
-- outcomes: 1
-- Two writers race and lose nothing, and a reader meanwhile sees a whole version.
import Control.Concurrent.Async
import Control.Gear.Store
import Data.List (sort)

main = do
  store <- newStore
  let write who = mapM (\key -> put store (who : key) who) ["1", "2"]
  ((a, b), meanwhile) <- concurrently (concurrently (write 'a') (write 'b')) (snapshot store)
  now <- snapshot store
  print (sort (a ++ b), map (get @Char now) (keys now), length (keys meanwhile) == version meanwhile)

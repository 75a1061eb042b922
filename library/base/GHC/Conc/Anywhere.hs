-- | Pure work that may be done by any worker of any node.
module GHC.Conc.Anywhere (evaluateAnywhere, evaluatedOn, workersAnywhere) where

import Control.Exception (evaluate)
import GHC.Conc (getNumCapabilities)

-- | Evaluates a thunk to weak head normal form. Only the calling thread waits.
evaluateAnywhere :: a -> IO a
evaluateAnywhere = evaluate

-- | The number of the node that runs this. Gears call it from inside the thunk, by @unsafeDupablePerformIO@.
evaluatedOn :: IO Int
evaluatedOn = pure 0

-- | How many workers all the nodes have together.
workersAnywhere :: IO Int
workersAnywhere = getNumCapabilities

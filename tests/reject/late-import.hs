-- stderr: late-import.hs:4:1
-- stderr: imports must come before
main = return ()
import Data.List

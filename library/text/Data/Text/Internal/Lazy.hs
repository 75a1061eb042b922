-- | The newer name of "Data.Text.Lazy.Internal".
module Data.Text.Internal.Lazy (module Data.Text.Lazy.Internal.Public) where

import Data.Text.Lazy.Internal.Public

-- | What a program gets when it imports "GHC.Num".
module GHC.Num.Public (module Num) where

import GHC.Num as Num
import GHC.Num.Integer as Num
import GHC.Num.Natural as Num

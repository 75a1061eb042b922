-- | What a program gets when it imports "Data.Bits".
module Data.Bits.Public (module Bits) where

import Data.Bits as Bits
import GHC.Later.Bits as Bits

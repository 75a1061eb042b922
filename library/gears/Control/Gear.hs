-- | Dataflow: a gear runs once, as soon as its inputs exist, and meta gears add what is not its business.
module Control.Gear
  ( Flow, Gear, Inputs, use, gear, gearIO, goto, runFlow, FlowError (..)
  , Meta, meta, retrying, replacing, traced, checkpointed
  ) where

import Control.Gear.Checkpoint
import Control.Gear.Flow
import Control.Gear.Meta
import Control.Gear.Schedule
import Control.Gear.Trace

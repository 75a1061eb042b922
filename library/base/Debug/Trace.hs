-- | Messages on standard error from pure code.
module Debug.Trace
  ( trace, traceId, traceShow, traceShowId, traceStack, traceIO, traceM, traceShowM, putTraceMsg
  , traceEvent, traceEventIO, traceMarker, traceMarkerIO
  ) where

import GHC.IO
import GHC.IO.Handle.Output
import GHC.IO.StdHandles

-- | Prints a line.
traceIO, putTraceMsg :: String -> IO ()
traceIO = hPutMessage stderr
putTraceMsg = traceIO

-- | Prints a line when it is evaluated, and gives the second argument.
trace, traceStack :: String -> a -> a
trace message x = unsafePerformIO (x <$ traceIO message)
{-# NOINLINE trace #-}
traceStack = trace

-- | Traces a string and gives it.
traceId :: String -> String
traceId message = trace message message

-- | Traces a value and gives another.
traceShow :: Show a => a -> b -> b
traceShow = trace . show

-- | Traces a value and gives it.
traceShowId :: Show a => a -> a
traceShowId x = traceShow x x

-- | An action that traces a string when it is evaluated.
traceM :: Applicative f => String -> f ()
traceM message = trace message (pure ())

-- | An action that traces a value when it is evaluated.
traceShowM :: (Show a, Applicative f) => a -> f ()
traceShowM = traceM . show

-- | Gives the second argument: the message is for GHC's event log.
traceEvent, traceMarker :: String -> a -> a
traceEvent _ x = x
traceMarker = traceEvent

-- | Does nothing: the message is for GHC's event log.
traceEventIO, traceMarkerIO :: String -> IO ()
traceEventIO _ = pure ()
traceMarkerIO = traceEventIO

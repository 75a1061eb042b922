-- | The processor time that the program has used.
module System.CPUTime (getCPUTime, cpuTimePrecision) where

-- | The time of all workers together, in picoseconds.
getCPUTime :: IO Integer
getCPUTime = (* cpuTimePrecision) . toInteger <$> processorTime

-- | The step of 'getCPUTime', in picoseconds.
cpuTimePrecision :: Integer
cpuTimePrecision = 1000

foreign import ccall unsafe "idler_processor_time" processorTime :: IO Int

{-# LANGUAGE NoImplicitPrelude #-}

-- | Making, classifying and catching failures of input and output.
module System.IO.Error
  ( IOError, userError, mkIOError, annotateIOError
  , isAlreadyExistsError, isDoesNotExistError, isAlreadyInUseError, isFullError, isEOFError, isIllegalOperation
  , isPermissionError, isUserError, isResourceVanishedError
  , ioeGetErrorType, ioeGetLocation, ioeGetErrorString, ioeGetHandle, ioeGetFileName
  , ioeSetErrorType, ioeSetErrorString, ioeSetLocation, ioeSetHandle, ioeSetFileName
  , IOErrorType, alreadyExistsErrorType, doesNotExistErrorType, alreadyInUseErrorType, fullErrorType, eofErrorType
  , illegalOperationErrorType, permissionErrorType, userErrorType, resourceVanishedErrorType
  , isAlreadyExistsErrorType, isDoesNotExistErrorType, isAlreadyInUseErrorType, isFullErrorType, isEOFErrorType
  , isIllegalOperationErrorType, isPermissionErrorType, isUserErrorType, isResourceVanishedErrorType
  , ioError, catchIOError, tryIOError, modifyIOError
  ) where

import Data.Either
import GHC.Base
import GHC.IO
import GHC.IO.Exception
import GHC.IO.Handle.Types
import GHC.Show

-- | A failure from its kind, its place, and the handle and file concerned.
mkIOError :: IOErrorType -> String -> Maybe Handle -> Maybe FilePath -> IOError
mkIOError kind location handle = IOError handle kind location "" Nothing

-- | Sets the place of a failure, and its handle and file where they are given.
annotateIOError :: IOError -> String -> Maybe Handle -> Maybe FilePath -> IOError
annotateIOError e location handle path =
  e {ioe_location = location, ioe_handle = handle <|> ioe_handle e, ioe_filename = path <|> ioe_filename e}

-- | Whether a failure is of one kind.
isAlreadyExistsError, isDoesNotExistError, isAlreadyInUseError, isFullError, isEOFError, isIllegalOperation,
  isPermissionError, isUserError, isResourceVanishedError :: IOError -> Bool
isAlreadyExistsError = isAlreadyExistsErrorType . ioe_type
isDoesNotExistError = isDoesNotExistErrorType . ioe_type
isAlreadyInUseError = isAlreadyInUseErrorType . ioe_type
isFullError = isFullErrorType . ioe_type
isEOFError = isEOFErrorType . ioe_type
isIllegalOperation = isIllegalOperationErrorType . ioe_type
isPermissionError = isPermissionErrorType . ioe_type
isUserError = isUserErrorType . ioe_type
isResourceVanishedError = isResourceVanishedErrorType . ioe_type

-- | The kinds of failure.
alreadyExistsErrorType, doesNotExistErrorType, alreadyInUseErrorType, fullErrorType, eofErrorType,
  illegalOperationErrorType, permissionErrorType, userErrorType, resourceVanishedErrorType :: IOErrorType
alreadyExistsErrorType = AlreadyExists
doesNotExistErrorType = NoSuchThing
alreadyInUseErrorType = ResourceBusy
fullErrorType = ResourceExhausted
eofErrorType = EOF
illegalOperationErrorType = IllegalOperation
permissionErrorType = PermissionDenied
userErrorType = UserError
resourceVanishedErrorType = ResourceVanished

-- | Whether a kind is that one.
isAlreadyExistsErrorType, isDoesNotExistErrorType, isAlreadyInUseErrorType, isFullErrorType, isEOFErrorType,
  isIllegalOperationErrorType, isPermissionErrorType, isUserErrorType, isResourceVanishedErrorType ::
    IOErrorType -> Bool
isAlreadyExistsErrorType = (== AlreadyExists)
isDoesNotExistErrorType = (== NoSuchThing)
isAlreadyInUseErrorType = (== ResourceBusy)
isFullErrorType = (== ResourceExhausted)
isEOFErrorType = (== EOF)
isIllegalOperationErrorType = (== IllegalOperation)
isPermissionErrorType = (== PermissionDenied)
isUserErrorType = (== UserError)
isResourceVanishedErrorType = (== ResourceVanished)

-- | The kind of a failure.
ioeGetErrorType :: IOError -> IOErrorType
ioeGetErrorType = ioe_type

-- | The operation that failed.
ioeGetLocation :: IOError -> String
ioeGetLocation = ioe_location

-- | The message of a user error, and the kind of any other.
ioeGetErrorString :: IOError -> String
ioeGetErrorString e = if isUserError e then ioe_description e else show (ioe_type e)

-- | The handle concerned.
ioeGetHandle :: IOError -> Maybe Handle
ioeGetHandle = ioe_handle

-- | The file concerned.
ioeGetFileName :: IOError -> Maybe FilePath
ioeGetFileName = ioe_filename

-- | Sets the kind.
ioeSetErrorType :: IOError -> IOErrorType -> IOError
ioeSetErrorType e kind = e {ioe_type = kind}

-- | Sets the description.
ioeSetErrorString :: IOError -> String -> IOError
ioeSetErrorString e description = e {ioe_description = description}

-- | Sets the operation.
ioeSetLocation :: IOError -> String -> IOError
ioeSetLocation e location = e {ioe_location = location}

-- | Sets the handle.
ioeSetHandle :: IOError -> Handle -> IOError
ioeSetHandle e handle = e {ioe_handle = Just handle}

-- | Sets the file.
ioeSetFileName :: IOError -> FilePath -> IOError
ioeSetFileName e path = e {ioe_filename = Just path}

-- | 'catch' for failures of input and output.
catchIOError :: IO a -> (IOError -> IO a) -> IO a
catchIOError = catch

-- | An action's result or its failure.
tryIOError :: IO a -> IO (Either IOError a)
tryIOError action = fmap Right action `catch` (pure . Left)

-- | Changes the failure that an action throws.
modifyIOError :: (IOError -> IOError) -> IO a -> IO a
modifyIOError change action = action `catch` (ioError . change)

@echo off
rem Starts sns-combat by a double click. The first start fetches what it needs into this copy's folder.
setlocal
title sns-combat
pushd "%~dp0..\.."
if not exist pyproject.toml (
  echo Extract the whole ZIP file first: right-click it and choose Extract All.
  echo Entpacke zuerst die ganze ZIP-Datei: Rechtsklick, Alle extrahieren.
  pause
  exit /b 1
)
set "UV_UNMANAGED_INSTALL=%CD%\.uv\Scripts"
set "PATH=%UV_UNMANAGED_INSTALL%;%PATH%"

call uv --version >nul 2>&1
if not errorlevel 1 goto serve
echo The first start needs the internet, and takes a few minutes.
echo Der erste Start braucht Internet und dauert ein paar Minuten.
call py -m venv .uv >nul 2>&1
if exist .uv\Scripts\pip.exe .uv\Scripts\pip install --quiet uv
rem uv in turn fetches a Python, if there is none that is new enough.
if not exist .uv\Scripts\uv.exe call powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/install.ps1 | iex"

:serve
call uv run --no-dev sns serve %*
if %errorlevel% equ 0 exit /b 0
echo sns-combat has stopped, for the reason above.
echo sns-combat wurde beendet, der Grund steht oben.
pause
exit /b 1

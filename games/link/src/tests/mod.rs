mod frames;
mod live;
